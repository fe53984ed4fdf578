<!-- Instances that are turned, stretched and mirrored; cylinders; colours at vertices. -->
<scene version="3.0.0">
    <integrator type="path"/>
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

    <shape type="shapegroup" id="toy">
        <shape type="ply">
            <string name="filename" value="parts/painted.ply"/>
            <transform name="to_world">
                <scale value="0.55"/><translate value="-0.35, 0.35, 0"/>
            </transform>
            <bsdf type="principled"><rgb name="base_color" value="0.2, 0.3, 0.8"/></bsdf>
        </shape>
        <shape type="sphere">
            <point name="center" value="0.45, 0.2, 0"/>
            <float name="radius" value="0.35"/>
            <bsdf type="dielectric"/>
        </shape>
        <shape type="cylinder">
            <point name="p0" value="-0.7, -0.5, 0.3"/>
            <point name="p1" value="0.7, -0.5, -0.2"/>
            <float name="radius" value="0.25"/>
            <bsdf type="twosided" id="picture">
                <bsdf type="diffuse">
                    <texture type="bitmap" name="reflectance">
                        <string name="filename" value="parts/colours.png"/>
                    </texture>
                </bsdf>
            </bsdf>
        </shape>
    </shape>
    <shape type="shapegroup" id="knot">
        <shape type="obj">
            <string name="filename" value="../../scenes/meshes/knot.obj"/>
            <bsdf type="principled">
                <rgb name="base_color" value="0.9, 0.6, 0.3"/>
                <float name="metallic" value="1"/>
            </bsdf>
        </shape>
    </shape>

    <!-- Mitsuba cannot interpolate a mesh's colours inside an instance. -->
    <shape type="ply">
        <string name="filename" value="parts/painted.ply"/>
        <transform name="to_world">
            <scale value="0.9"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="principled">
            <texture type="mesh_attribute" name="base_color">
                <string name="name" value="vertex_color"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="instance">
        <ref id="toy"/>
        <transform name="to_world">
            <scale value="-1, 1, 1"/><translate value="-1, 1, 0"/>
        </transform>
    </shape>
    <shape type="instance">
        <ref id="toy"/>
        <transform name="to_world">
            <scale value="1.2, 0.6, 1"/><rotate z="1" angle="50"/><translate value="1, 1, 0"/>
        </transform>
    </shape>
    <shape type="instance">
        <ref id="toy"/>
        <transform name="to_world">
            <rotate y="1" angle="140"/><translate value="3, 1, 0"/>
        </transform>
    </shape>
    <shape type="instance">
        <ref id="knot"/>
        <transform name="to_world">
            <scale value="0.75"/><translate value="-3, -1, 0"/>
        </transform>
    </shape>
    <shape type="instance">
        <ref id="knot"/>
        <transform name="to_world">
            <scale value="0.8, -0.5, 0.7"/><rotate x="1" angle="20"/><translate value="-1, -1, 0"/>
        </transform>
    </shape>
    <shape type="cylinder">
        <point name="p0" value="0, -0.7, -0.4"/>
        <point name="p1" value="0.2, 0.5, 0.5"/>
        <float name="radius" value="0.5"/>
        <transform name="to_world">
            <scale value="-1, 1, 1"/><translate value="1, -1, 0"/>
        </transform>
        <ref id="picture"/>
    </shape>
    <shape type="cylinder">
        <point name="p0" value="2.6, -1.7, 0"/>
        <point name="p1" value="3.4, -0.4, -0.5"/>
        <float name="radius" value="0.2"/>
        <emitter type="area"><rgb name="radiance" value="3, 2, 1"/></emitter>
    </shape>

    <include filename="parts/wall.xml"/>
    <shape type="cylinder">
        <point name="p0" value="-5, 5, 5"/>
        <point name="p1" value="3, 5, 6"/>
        <float name="radius" value="0.5"/>
        <emitter type="area"><rgb name="radiance" value="15"/></emitter>
    </shape>
    <emitter type="constant"><rgb name="radiance" value="0.3, 0.35, 0.4"/></emitter>
</scene>
