<!-- Smooth, rough and thin glass, through a tent filter. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="23"/>
        <string name="fov_axis" value="y"/>
        <transform name="to_world">
            <lookat origin="0, 0, 10" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <film type="hdrfilm">
            <integer name="width" value="128"/>
            <integer name="height" value="64"/>
            <rfilter type="tent"/>
        </film>
    </sensor>

    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="dielectric"/>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.6"/>
            <rotate x="1" angle="30"/>
            <rotate y="1" angle="35"/>
            <translate value="-1, 1, 0"/>
        </transform>
        <bsdf type="dielectric">
            <string name="int_ior" value="diamond"/>
            <string name="ext_ior" value="water"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="dielectric">
            <float name="int_ior" value="1"/>
            <float name="ext_ior" value="1.33"/>
            <rgb name="specular_transmittance" value="0.9, 0.6, 0.3"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, 1, 0"/>
        </transform>
        <bsdf type="thindielectric">
            <float name="int_ior" value="2"/>
            <rgb name="specular_reflectance" value="1, 0.5, 0.5"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, -1, 0"/>
        </transform>
        <bsdf type="roughdielectric"><float name="alpha" value="0.2"/></bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="roughdielectric">
            <string name="distribution" value="ggx"/>
            <float name="alpha" value="0.4"/>
            <string name="int_ior" value="acrylic glass"/>
        </bsdf>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.6"/>
            <rotate x="1" angle="30"/>
            <rotate y="1" angle="35"/>
            <translate value="1, -1, 0"/>
        </transform>
        <bsdf type="roughdielectric">
            <string name="distribution" value="ggx"/>
            <float name="alpha_u" value="0.05"/>
            <float name="alpha_v" value="0.3"/>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="roughdielectric">
            <float name="alpha" value="0.3"/>
            <texture type="bitmap" name="specular_transmittance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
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
