<!-- The camera looks through a hole, into a mirror, at a green wall behind itself. -->
<scene version="3.0.0">
    <sensor type="perspective">
        <float name="fov" value="1"/>
        <transform name="to_world"><lookat origin="0, 0, 0" target="0, 0, -1" up="0, 1, 0"/></transform>
    </sensor>
    <emitter type="constant"/>

    <shape type="rectangle">
        <transform name="to_world"><translate z="-1"/></transform>
        <bsdf type="mask"><float name="opacity" value="0"/><bsdf type="diffuse"/></bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><translate z="-2"/></transform>
        <bsdf type="conductor"><rgb name="specular_reflectance" value="0.5"/></bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><rotate y="1" angle="180"/><translate z="1"/></transform>
        <bsdf type="diffuse"><rgb name="reflectance" value="0.2, 0.8, 0.4"/></bsdf>
    </shape>
</scene>
