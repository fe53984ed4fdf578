<!-- Materials that wrap other materials. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="44"/>
        <transform name="to_world">
            <lookat origin="0, 0, 10" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <film type="hdrfilm">
            <integer name="width" value="128"/>
            <integer name="height" value="64"/>
        </film>
    </sensor>

    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><rotate y="1" angle="150"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="twosided">
            <bsdf type="diffuse"><rgb name="reflectance" value="0.8, 0.1, 0.1"/></bsdf>
            <bsdf type="plastic"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, 1, 0"/>
        </transform>
        <bsdf type="mask">
            <float name="opacity" value="0.4"/>
            <bsdf type="twosided">
                <bsdf type="diffuse"><rgb name="reflectance" value="0.8, 0.1, 0.1"/></bsdf>
            </bsdf>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="mask">
            <texture type="bitmap" name="opacity">
                <string name="filename" value="parts/height.png"/>
                <boolean name="raw" value="true"/>
            </texture>
            <bsdf type="twosided">
                <bsdf type="roughconductor">
                    <string name="material" value="Au"/>
                    <float name="alpha" value="0.3"/>
                </bsdf>
            </bsdf>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, 1, 0"/>
        </transform>
        <bsdf type="blendbsdf">
            <float name="weight" value="0.7"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="0.8, 0.1, 0.1"/></bsdf>
            <bsdf type="roughconductor">
                <string name="material" value="Au"/>
                <float name="alpha" value="0.3"/>
            </bsdf>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, -1, 0"/>
        </transform>
        <!-- Mitsuba is a little too dark here: it mixes a mirror's probability with a density. -->
        <bsdf type="blendbsdf">
            <texture type="checkerboard" name="weight">
                <rgb name="color0" value="0.1"/>
                <rgb name="color1" value="0.9"/>
                <transform name="to_uv"><scale value="2, 3, 1"/></transform>
            </texture>
            <bsdf type="conductor"/>
            <bsdf type="plastic"/>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="bumpmap">
            <float name="scale" value="0.15"/>
            <texture type="bitmap">
                <string name="filename" value="parts/height.png"/>
                <boolean name="raw" value="true"/>
            </texture>
            <bsdf type="diffuse"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, -1, 0"/>
        </transform>
        <bsdf type="twosided">
            <bsdf type="bumpmap">
                <float name="scale" value="0.1"/>
                <texture type="bitmap">
                    <string name="filename" value="parts/height.png"/>
                    <boolean name="raw" value="true"/>
                </texture>
                <bsdf type="roughconductor">
                    <string name="material" value="Au"/>
                    <float name="alpha" value="0.3"/>
                </bsdf>
            </bsdf>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="normalmap">
            <texture type="bitmap" name="normalmap">
                <string name="filename" value="parts/normals.png"/>
                <boolean name="raw" value="true"/>
            </texture>
            <bsdf type="roughplastic"/>
        </bsdf>
    </shape>

    <include filename="parts/wall.xml"/>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="3"/><lookat origin="-4, 6, 7" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="5"/></emitter>
    </shape>
    <emitter type="constant"><rgb name="radiance" value="0.3, 0.35, 0.4"/></emitter>
</scene>
