<!-- Each lobe of the principled material, and then most of them at once. -->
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

    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.8, 0.2, 0.1"/>
            <float name="roughness" value="0.3"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, 1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.9, 0.7, 0.3"/>
            <float name="metallic" value="1"/>
            <float name="roughness" value="0.45"/>
            <float name="anisotropic" value="0.8"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.6, 0.9, 0.7"/>
            <float name="spec_trans" value="1"/>
            <float name="roughness" value="0.15"/>
            <float name="eta" value="1.4"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, 1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.1, 0.2, 0.7"/>
            <float name="roughness" value="0.7"/>
            <float name="clearcoat" value="1"/>
            <float name="clearcoat_gloss" value="0.6"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, -1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.4, 0.1, 0.3"/>
            <float name="roughness" value="0.9"/>
            <float name="sheen" value="1"/>
            <float name="sheen_tint" value="0.5"/>
            <float name="specular" value="0"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.8, 0.6, 0.5"/>
            <float name="flatness" value="0.8"/>
            <float name="spec_tint" value="1"/>
            <float name="specular" value="1"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="1, -1, 0"/>
        </transform>
        <bsdf type="principled">
            <texture type="bitmap" name="base_color">
                <string name="filename" value="parts/colours.png"/>
            </texture>
            <texture type="bitmap" name="roughness">
                <string name="filename" value="parts/height.png"/>
                <boolean name="raw" value="true"/>
            </texture>
            <float name="metallic" value="0.5"/>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="principled">
            <rgb name="base_color" value="0.9, 0.6, 0.3"/>
            <float name="spec_trans" value="0.6"/>
            <float name="metallic" value="0.2"/>
            <float name="roughness" value="0.4"/>
            <float name="anisotropic" value="0.5"/>
            <float name="clearcoat" value="0.5"/>
            <float name="sheen" value="0.5"/>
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
