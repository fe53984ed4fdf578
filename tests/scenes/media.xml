<!-- A room full of fog, with a cloud, a ball of milky glass and a pane. -->
<scene version="3.0.0">
    <integrator type="volpath"/>
    <medium type="homogeneous" id="fog">
        <rgb name="sigma_t" value="0.1, 0.15, 0.25"/>
        <float name="albedo" value="0.8"/>
        <phase type="hg"><float name="g" value="0.4"/></phase>
    </medium>
    <sensor type="perspective">
        <float name="fov" value="60"/>
        <transform name="to_world"><lookat origin="0, 1, 2.9" target="0, 0.8, 0" up="0, 1, 0"/></transform>
        <film type="hdrfilm"><integer name="width" value="64"/><integer name="height" value="48"/></film>
        <ref id="fog"/>
    </sensor>
    <shape type="cube">
        <transform name="to_world"><scale x="2" y="1.2" z="3"/><translate y="1.2"/></transform>
        <boolean name="flip_normals" value="true"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><scale value="0.4"/><rotate x="1" angle="90"/><translate y="2.3"/></transform>
        <emitter type="area"><rgb name="radiance" value="20"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><scale value="0.4"/><rotate x="1" angle="70"/><translate x="0.3" y="1.8"/></transform>
        <bsdf type="thindielectric"><rgb name="specular_transmittance" value="1, 0.6, 0.3"/></bsdf>
    </shape>
    <shape type="cube">
        <transform name="to_world"><scale x="1" y="0.625" z="0.75"/><translate x="0.7" y="0.65" z="-1"/></transform>
        <bsdf type="null"/>
        <medium type="heterogeneous" name="interior">
            <volume type="gridvolume" name="sigma_t">
                <string name="filename" value="../../scenes/meshes/cloud.vol.gz"/>
                <boolean name="use_grid_bbox" value="true"/>
                <transform name="to_world"><translate x="0.7" y="0.025" z="-1"/></transform>
            </volume>
            <float name="scale" value="8"/>
            <rgb name="albedo" value="0.9, 0.8, 0.5"/>
        </medium>
        <ref id="fog" name="exterior"/>
    </shape>
    <shape type="sphere">
        <point name="center" x="-0.9" y="0.51" z="0"/>
        <float name="radius" value="0.5"/>
        <bsdf type="roughdielectric"><float name="alpha" value="0.2"/></bsdf>
        <medium type="homogeneous" name="interior">
            <rgb name="sigma_t" value="2, 4, 7"/>
            <rgb name="albedo" value="0.6, 0.9, 0.95"/>
        </medium>
        <ref id="fog" name="exterior"/>
    </shape>
</scene>
