<!-- Smooth, rough and anisotropic metals, under an environment map. -->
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

    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="conductor"/>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, 1, 0"/>
        </transform>
        <bsdf type="conductor"><string name="material" value="Au"/></bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="conductor">
            <rgb name="eta" value="0.2, 0.9, 1.4"/>
            <rgb name="k" value="3.9, 2.4, 1.8"/>
            <rgb name="specular_reflectance" value="0.6, 0.8, 1"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, 1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="material" value="Cu"/>
            <float name="alpha" value="0.3"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, -1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="material" value="Al"/>
            <string name="distribution" value="ggx"/>
            <float name="alpha" value="0.5"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="distribution" value="ggx"/>
            <float name="alpha_u" value="0.05"/>
            <float name="alpha_v" value="0.4"/>
        </bsdf>
    </shape>
    <shape type="disk">
        <transform name="to_world">
            <scale value="0.9"/><translate value="1, -1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="material" value="Ag"/>
            <float name="alpha_u" value="0.6"/>
            <float name="alpha_v" value="0.15"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="material" value="Cr"/>
            <string name="distribution" value="ggx"/>
            <texture type="bitmap" name="alpha">
                <string name="filename" value="parts/height.png"/>
                <boolean name="raw" value="true"/>
            </texture>
        </bsdf>
    </shape>

    <include filename="parts/wall.xml"/>
    <emitter type="envmap">
        <string name="filename" value="parts/sky.exr"/>
        <float name="scale" value="1.5"/>
        <transform name="to_world"><rotate y="1" angle="40"/></transform>
    </emitter>
</scene>
