<!--
  A square card that leans back by 30°, 4 units before the camera, under an even sky. All lengths are
  multiples of $unit, and the whole lies at x = $x.
-->
<scene version="3.0.0">
    <default name="unit" value="1"/>
    <default name="x" value="0"/>
    <default name="sky" value="1"/>
    <default name="glow" value="0"/>
    <default name="albedo" value="0.25, 0.5, 0.75"/>
    <default name="hide" value="false"/>

    <integrator type="path"><boolean name="hide_emitters" value="$hide"/></integrator>
    <sensor type="perspective">
        <float name="fov" value="40"/>
        <float name="near_clip" value="$unit"/>
        <float name="far_clip" value="1e12"/>
        <transform name="to_world">
            <lookat origin="0, 0, 0" target="0, 0, -1" up="0, 1, 0"/>
            <translate x="$x"/>
        </transform>
    </sensor>

    <emitter type="constant"><rgb name="radiance" value="$sky"/></emitter>
    <shape type="rectangle">
        <transform name="to_world">
            <rotate x="1" angle="-30"/>
            <translate z="-4"/>
            <scale value="$unit"/>
            <translate x="$x"/>
        </transform>
        <bsdf type="diffuse"><rgb name="reflectance" value="$albedo"/></bsdf>
        <emitter type="area"><rgb name="radiance" value="$glow"/></emitter>
    </shape>
</scene>
