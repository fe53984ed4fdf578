<!-- Smooth and rough plastics, through a box filter. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="48.6"/>
        <string name="fov_axis" value="diagonal"/>
        <transform name="to_world">
            <lookat origin="0, 0, 10" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <film type="hdrfilm">
            <integer name="width" value="128"/>
            <integer name="height" value="64"/>
            <rfilter type="box"/>
        </film>
    </sensor>

    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="plastic"/>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, 1, 0"/>
        </transform>
        <bsdf type="plastic">
            <rgb name="diffuse_reflectance" value="0.8, 0.4, 0.1"/>
            <boolean name="nonlinear" value="true"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="plastic">
            <float name="int_ior" value="1.9"/>
            <texture type="bitmap" name="diffuse_reflectance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.6"/>
            <rotate x="1" angle="30"/>
            <rotate y="1" angle="35"/>
            <translate value="3, 1, 0"/>
        </transform>
        <bsdf type="plastic">
            <rgb name="diffuse_reflectance" value="0.02"/>
            <rgb name="specular_reflectance" value="1, 0.6, 0.3"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, -1, 0"/>
        </transform>
        <bsdf type="roughplastic">
            <rgb name="diffuse_reflectance" value="0.1, 0.3, 0.8"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="roughplastic">
            <rgb name="diffuse_reflectance" value="0.9, 0.6, 0.3"/>
            <string name="distribution" value="ggx"/>
            <float name="alpha" value="0.4"/>
            <boolean name="nonlinear" value="true"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, -1, 0"/>
        </transform>
        <bsdf type="roughplastic">
            <float name="alpha" value="0.6"/>
            <float name="int_ior" value="1.9"/>
            <texture type="bitmap" name="diffuse_reflectance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.6"/>
            <rotate x="1" angle="30"/>
            <rotate y="1" angle="35"/>
            <translate value="3, -1, 0"/>
        </transform>
        <bsdf type="roughplastic">
            <rgb name="diffuse_reflectance" value="0.02"/>
            <string name="distribution" value="ggx"/>
            <float name="alpha" value="0.2"/>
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
