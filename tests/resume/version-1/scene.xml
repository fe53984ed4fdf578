<!-- The checkpoints beside this file hold its hash, so it must never change. Every pixel tends to 1. -->
<scene version="3.0.0">
    <sensor type="perspective"><float name="fov" value="90"/></sensor>
    <shape type="cube">
        <boolean name="flip_normals" value="true"/>
        <bsdf type="diffuse"><rgb name="reflectance" value="0.5"/></bsdf>
        <emitter type="area"><rgb name="radiance" value="0.5"/></emitter>
    </shape>
</scene>
