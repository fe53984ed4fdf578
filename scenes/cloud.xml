<!-- A white cloud in the sun, over the sea. A path that misses it takes two steps, and one that
     enters it may take thousands. tools/cloud.py makes the grid. -->
<scene version="3.0.0">
    <default name="density" value="60"/>
    <default name="albedo" value="1"/>
    <default name="g" value="0.7"/>

    <integrator type="volpath"/>
    <sensor type="perspective">
        <float name="fov" value="36"/>
        <transform name="to_world">
            <lookat origin="0.4, 0.25, 4" target="0, 0.5, 0" up="0, 1, 0"/>
        </transform>
        <film type="hdrfilm">
            <integer name="width" value="1280"/>
            <integer name="height" value="720"/>
        </film>
    </sensor>

    <emitter type="constant">
        <rgb name="radiance" value="0.12, 0.24, 0.52"/>
    </emitter>
    <emitter type="directional">
        <vector name="direction" value="-1, -0.8, -0.25"/>
        <rgb name="irradiance" value="3.4, 3, 2.3"/>
    </emitter>

    <shape type="cube" id="cloud">
        <transform name="to_world">
            <scale x="1" y="0.625" z="0.75"/>
            <translate y="0.625"/>
        </transform>
        <bsdf type="null"/>
        <medium type="heterogeneous" name="interior">
            <volume type="gridvolume" name="sigma_t">
                <string name="filename" value="meshes/cloud.vol.gz"/>
                <boolean name="use_grid_bbox" value="true"/>
            </volume>
            <float name="scale" value="$density"/>
            <float name="albedo" value="$albedo"/>
            <phase type="hg">
                <float name="g" value="$g"/>
            </phase>
        </medium>
    </shape>

    <shape type="rectangle" id="sea">
        <transform name="to_world">
            <rotate x="1" angle="-90"/>
            <scale value="200"/>
            <translate y="-1.5"/>
        </transform>
        <bsdf type="diffuse">
            <rgb name="reflectance" value="0.03, 0.08, 0.14"/>
        </bsdf>
    </shape>
</scene>
