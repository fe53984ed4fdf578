<!-- A box after the one at Cornell: red and green walls, two blocks and one light. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="39"/>
        <transform name="to_world">
            <lookat origin="0, 1, 3.8" target="0, 1, 0" up="0, 1, 0"/>
        </transform>
        <string name="fov_axis" value="smaller"/>
        <film type="hdrfilm">
            <integer name="width" value="720"/>
            <integer name="height" value="720"/>
        </film>
    </sensor>

    <bsdf type="diffuse" id="white"><rgb name="reflectance" value="0.74, 0.73, 0.7"/></bsdf>
    <bsdf type="diffuse" id="red"><rgb name="reflectance" value="0.62, 0.06, 0.05"/></bsdf>
    <bsdf type="diffuse" id="green"><rgb name="reflectance" value="0.12, 0.46, 0.11"/></bsdf>

    <!-- Floor, ceiling and walls -->
    <shape type="rectangle">
        <transform name="to_world"><rotate x="1" angle="-90"/></transform>
        <ref id="white"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <rotate x="1" angle="90"/><translate value="0, 2, 0"/>
        </transform>
        <ref id="white"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><translate value="0, 1, -1"/></transform>
        <ref id="white"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <rotate y="1" angle="90"/><translate value="-1, 1, 0"/>
        </transform>
        <ref id="red"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <rotate y="1" angle="-90"/><translate value="1, 1, 0"/>
        </transform>
        <ref id="green"/>
    </shape>

    <!-- Blocks -->
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.3, 0.6, 0.3"/>
            <rotate y="1" angle="18"/>
            <translate value="-0.34, 0.6, -0.3"/>
        </transform>
        <ref id="white"/>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.3"/><rotate y="1" angle="-17"/><translate value="0.35, 0.3, 0.36"/>
        </transform>
        <ref id="white"/>
    </shape>

    <!-- Light -->
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.24, 0.2, 1"/><rotate x="1" angle="90"/><translate value="0, 1.995, 0"/>
        </transform>
        <ref id="white"/>
        <emitter type="area"><rgb name="radiance" value="19, 15.5, 10.5"/></emitter>
    </shape>
</scene>
