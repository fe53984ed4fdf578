<!-- Each shape as a light, with paths of at most three segments. -->
<scene version="3.0.0">
    <integrator type="path"><integer name="max_depth" value="3"/></integrator>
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
            <scale value="0.4"/><translate value="-3, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="2, 1, 0.5"/></emitter>
    </shape>
    <shape type="disk">
        <transform name="to_world">
            <scale value="0.6"/><rotate y="1" angle="130"/><translate value="-1, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="1, 3, 1"/></emitter>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.3"/><rotate y="1" angle="30"/><translate value="1, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="0.5, 1, 2"/></emitter>
    </shape>
    <shape type="obj">
        <string name="filename" value="parts/gem.obj"/>
        <!-- Mitsuba emits by the smooth normal, and so loses light from a mesh this coarse. -->
        <boolean name="face_normals" value="true"/>
        <transform name="to_world">
            <scale value="0.6"/><translate value="3, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="1.5"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.8"/><rotate x="1" angle="-40"/><translate value="-3, -1, 0"/>
        </transform>
        <emitter type="area">
            <texture type="bitmap" name="radiance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </emitter>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="roughconductor"><float name="alpha" value="0.2"/></bsdf>
    </shape>
    <shape type="rectangle">
        <boolean name="flip_normals" value="true"/>
        <transform name="to_world">
            <scale value="0.5"/><rotate x="1" angle="30"/><translate value="1, -1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="3, 2, 3"/></emitter>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="roughplastic"/>
    </shape>

    <include filename="parts/wall.xml"/>
</scene>
