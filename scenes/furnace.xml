<!--
  A closed box, seen from inside, whose walls emit e and reflect a share a of the light. Every pixel
  is e/(1 − a), or e(1 − a^K)/(1 − a) if paths are cut off after K segments.

  The defaults give 0.216, which a PNG shows as the mid-grey 128.
-->
<scene version="3.0.0">
    <default name="albedo" value="0.5"/>
    <default name="emission" value="0.108"/>

    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="90"/>
        <transform name="to_world">
            <lookat origin="0, 0, 0.5" target="0, 0, -1" up="0, 1, 0"/>
        </transform>
    </sensor>

    <shape type="cube">
        <boolean name="flip_normals" value="true"/>
        <bsdf type="diffuse"><rgb name="reflectance" value="$albedo"/></bsdf>
        <emitter type="area"><rgb name="radiance" value="$emission"/></emitter>
    </shape>
</scene>
