<!-- Point, spot and directional lights, through a shifted and clipped camera. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="44"/>
        <float name="principal_point_offset_x" value="0.03"/>
        <float name="principal_point_offset_y" value="-0.05"/>
        <float name="near_clip" value="9.2"/>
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
        <bsdf type="roughplastic"/>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.6"/>
            <rotate x="1" angle="30"/>
            <rotate y="1" angle="35"/>
            <translate value="-1, 1, 0"/>
        </transform>
    </shape>
    <shape type="disk">
        <transform name="to_world">
            <scale value="0.9"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="material" value="Au"/>
            <float name="alpha" value="0.3"/>
        </bsdf>
    </shape>
    <shape type="obj">
        <string name="filename" value="parts/gem.obj"/>
        <transform name="to_world">
            <scale value="0.9"/><translate value="3, 1, 0"/>
        </transform>
    </shape>

    <include filename="parts/wall.xml"/>
    <emitter type="point">
        <rgb name="intensity" value="4, 2, 1"/>
        <point name="position" value="-3, -1, 0"/>
    </emitter>
    <emitter type="spot">
        <rgb name="intensity" value="15, 40, 15"/>
        <float name="cutoff_angle" value="20"/>
        <float name="beam_width" value="8"/>
        <transform name="to_world">
            <lookat origin="-1, 0, 3" target="0, -1, -1" up="0, 1, 0"/>
        </transform>
    </emitter>
    <emitter type="spot">
        <rgb name="intensity" value="30"/>
        <float name="cutoff_angle" value="25"/>
        <transform name="to_world">
            <lookat origin="3, -1, 1.5" target="3, -1, -1" up="0, 1, 0"/>
        </transform>
        <texture type="bitmap" name="texture">
            <string name="filename" value="parts/colours.png"/>
        </texture>
    </emitter>
    <emitter type="directional">
        <rgb name="irradiance" value="0.8, 0.8, 1.2"/>
        <vector name="direction" value="1, -0.5, -2"/>
    </emitter>
</scene>
