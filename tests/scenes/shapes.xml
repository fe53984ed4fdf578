<!-- Smooth, flat, mirrored and flipped shapes, through a thin lens. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="thinlens">
        <float name="fov" value="44"/>
        <float name="aperture_radius" value="0.6"/>
        <float name="focus_distance" value="9"/>
        <transform name="to_world">
            <lookat origin="0, 0, 10" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <film type="hdrfilm">
            <integer name="width" value="128"/>
            <integer name="height" value="64"/>
            <rfilter type="tent"><float name="radius" value="1.5"/></rfilter>
        </film>
    </sensor>

    <shape type="obj">
        <string name="filename" value="parts/gem.obj"/>
        <transform name="to_world">
            <scale value="0.9"/><translate value="-3, 1, 0"/>
        </transform>
    </shape>
    <shape type="obj">
        <string name="filename" value="parts/gem.obj"/>
        <boolean name="face_normals" value="true"/>
        <transform name="to_world">
            <scale value="0.9"/><translate value="-1, 1, 0"/>
        </transform>
    </shape>
    <shape type="obj">
        <string name="filename" value="../../scenes/meshes/knot.obj"/>
        <transform name="to_world">
            <scale value="0.75"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="roughplastic"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="parts/gem.obj"/>
        <transform name="to_world">
            <scale value="-0.9, 0.6, 0.9"/><rotate z="1" angle="30"/><translate value="3, 1, 0"/>
        </transform>
        <bsdf type="roughconductor">
            <string name="material" value="Au"/>
            <float name="alpha" value="0.3"/>
        </bsdf>
    </shape>
    <shape type="disk">
        <boolean name="flip_normals" value="true"/>
        <transform name="to_world">
            <scale value="0.9, 0.5, 1"/><rotate y="1" angle="160"/><translate value="-3, -1, 0"/>
        </transform>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="-0.8, 0.8, 1"/><rotate x="1" angle="-30"/><translate value="-1, -1, 0"/>
        </transform>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.7, 0.3, 0.5"/>
            <rotate x="1" angle="40"/>
            <rotate z="1" angle="30"/>
            <translate value="1, -1, 0"/>
        </transform>
        <bsdf type="diffuse"><rgb name="reflectance" value="0.8, 0.1, 0.1"/></bsdf>
    </shape>
    <shape type="sphere">
        <boolean name="flip_normals" value="true"/>
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="twosided">
            <bsdf type="diffuse"><rgb name="reflectance" value="0.8, 0.1, 0.1"/></bsdf>
        </bsdf>
    </shape>

    <include filename="parts/wall.xml"/>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="3"/><lookat origin="-4, 6, 7" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="5"/></emitter>
    </shape>
    <emitter type="constant"><rgb name="radiance" value="0.3, 0.35, 0.4"/></emitter>
</scene>
