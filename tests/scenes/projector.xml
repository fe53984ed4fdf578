<!-- A projector lights thin sheets and a bumpy disk. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="50"/>
        <transform name="to_world"><lookat origin="0.5, 1.5, 4" target="0, 0.6, 0" up="0, 1, 0"/></transform>
        <film type="hdrfilm"><integer name="width" value="64"/><integer name="height" value="48"/></film>
    </sensor>
    <emitter type="constant"><rgb name="radiance" value="0.2"/></emitter>
    <emitter type="projector">
        <transform name="to_world"><lookat origin="-1, 3, 2" target="0, 0, 0" up="0, 1, 0"/></transform>
        <float name="fov" value="55"/>
        <float name="scale" value="9"/>
        <texture type="bitmap" name="irradiance"><string name="filename" value="parts/colours.png"/></texture>
    </emitter>
    <shape type="disk">
        <transform name="to_world"><scale value="3"/><rotate x="1" angle="-90"/></transform>
        <bsdf type="bumpmap">
            <float name="scale" value="0.2"/>
            <texture type="bitmap" name="height">
                <string name="filename" value="parts/colours.png"/><boolean name="raw" value="true"/>
            </texture>
            <bsdf type="diffuse"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <point name="center" x="-0.8" y="0.7" z="0"/>
        <float name="radius" value="0.6"/>
        <bsdf type="principledthin">
            <rgb name="base_color" value="0.9, 0.6, 0.3"/>
            <float name="roughness" value="0.4"/><float name="spec_trans" value="0.7"/>
            <float name="spec_tint" value="0.5"/><float name="anisotropic" value="0.5"/>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><scale value="0.6"/><rotate y="1" angle="-70"/><translate x="0.9" y="0.7"/></transform>
        <bsdf type="principledthin">
            <rgb name="base_color" value="0.3, 0.8, 0.4"/>
            <float name="diff_trans" value="0.9"/><float name="flatness" value="0.5"/>
            <float name="sheen" value="0.6"/><float name="sheen_tint" value="0.4"/>
        </bsdf>
    </shape>
</scene>
