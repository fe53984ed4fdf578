<!-- A still life: a glass flame, a gold knot and a lacquered vase before a ring of light. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="thinlens">
        <float name="fov" value="30"/>
        <transform name="to_world">
            <lookat origin="0, 1.9, 11" target="0, 1.1, 0" up="0, 1, 0"/>
        </transform>
        <float name="aperture_radius" value="0.07"/>
        <float name="focus_distance" value="10.7"/>
    </sensor>

    <bsdf type="dielectric" id="glass"><string name="int_ior" value="bk7"/></bsdf>
    <bsdf type="dielectric" id="amber">
        <string name="int_ior" value="bk7"/>
        <rgb name="specular_transmittance" value="1, 0.85, 0.6"/>
    </bsdf>
    <bsdf type="roughconductor" id="gold">
        <string name="material" value="Au"/>
        <string name="distribution" value="ggx"/>
        <float name="alpha" value="0.11"/>
    </bsdf>
    <bsdf type="roughconductor" id="copper">
        <string name="material" value="Cu"/>
        <string name="distribution" value="ggx"/>
        <float name="alpha" value="0.25"/>
    </bsdf>
    <bsdf type="conductor" id="silver"><string name="material" value="Ag"/></bsdf>
    <bsdf type="plastic" id="lacquer">
        <rgb name="diffuse_reflectance" value="0.62, 0.035, 0.015"/>
    </bsdf>
    <bsdf type="roughplastic" id="ivory">
        <rgb name="diffuse_reflectance" value="0.75, 0.7, 0.6"/>
        <string name="distribution" value="ggx"/>
        <float name="alpha" value="0.12"/>
    </bsdf>
    <bsdf type="roughplastic" id="stone">
        <rgb name="diffuse_reflectance" value="0.3, 0.29, 0.28"/>
        <string name="distribution" value="ggx"/>
        <float name="alpha" value="0.3"/>
    </bsdf>
    <bsdf type="roughplastic" id="floor">
        <rgb name="diffuse_reflectance" value="0.012, 0.035, 0.045"/>
        <string name="distribution" value="ggx"/>
        <float name="alpha" value="0.05"/>
    </bsdf>
    <bsdf type="diffuse" id="wall"><rgb name="reflectance" value="0.007, 0.03, 0.044"/></bsdf>

    <!-- The stage -->
    <shape type="rectangle">
        <transform name="to_world"><scale value="14"/><rotate x="1" angle="-90"/></transform>
        <ref id="floor"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="14, 5, 1"/><translate value="0, 5, -2.6"/>
        </transform>
        <ref id="wall"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/plinth.obj"/>
        <transform name="to_world"><scale value="0.8"/><translate value="0, 0.42, 0"/></transform>
        <ref id="stone"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/plinth.obj"/>
        <transform name="to_world">
            <scale value="0.66"/><translate value="-1.72, 0.22, 0.3"/>
        </transform>
        <ref id="stone"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/plinth.obj"/>
        <transform name="to_world">
            <scale value="0.56"/><translate value="1.6, 0.3, 0.1"/>
        </transform>
        <ref id="stone"/>
    </shape>

    <!-- Glass, metal and plastic -->
    <shape type="obj">
        <string name="filename" value="meshes/flame.obj"/>
        <transform name="to_world"><translate value="0, 0.421, 0"/></transform>
        <ref id="amber"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/knot.obj"/>
        <transform name="to_world">
            <scale value="0.56"/><rotate y="1" angle="25"/><translate value="-1.72, 0.72, 0.3"/>
        </transform>
        <ref id="gold"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/vase.obj"/>
        <transform name="to_world">
            <scale value="1.1"/><translate value="1.6, 0.3, 0.1"/>
        </transform>
        <ref id="lacquer"/>
    </shape>
    <shape type="sphere">
        <point name="center" value="0.92, 0.301, 1.25"/>
        <float name="radius" value="0.3"/>
        <ref id="glass"/>
    </shape>
    <shape type="sphere">
        <point name="center" value="-0.78, 0.2, 1.3"/>
        <float name="radius" value="0.2"/>
        <ref id="silver"/>
    </shape>
    <shape type="sphere">
        <point name="center" value="2.3, 0.19, 0.9"/>
        <float name="radius" value="0.19"/>
        <ref id="ivory"/>
    </shape>
    <shape type="sphere">
        <point name="center" value="1.55, 0.11, 1.6"/>
        <float name="radius" value="0.11"/>
        <ref id="copper"/>
    </shape>
    <shape type="sphere">
        <point name="center" value="-1.2, 0.085, 1.75"/>
        <float name="radius" value="0.085"/>
        <ref id="lacquer"/>
    </shape>

    <!-- Three tongues of fire inside the glass -->
    <shape type="obj">
        <string name="filename" value="meshes/flame.obj"/>
        <transform name="to_world">
            <scale value="0.24, 0.62, 0.24"/><translate value="0, 0.62, -0.06"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="5, 0.9, 0.1"/></emitter>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/flame.obj"/>
        <transform name="to_world">
            <scale value="0.2, 0.33, 0.2"/>
            <rotate y="1" angle="100"/>
            <translate value="0.05, 0.52, 0.13"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="7, 2.05, 0.55"/></emitter>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/flame.obj"/>
        <transform name="to_world">
            <scale value="0.2, 0.44, 0.2"/>
            <rotate y="1" angle="200"/>
            <translate value="-0.15, 0.6, 0.02"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="2.2, 0.22, 0.03"/></emitter>
    </shape>

    <!-- A glowing ring, then key, top, rim and fill lights -->
    <shape type="obj">
        <string name="filename" value="meshes/halo.obj"/>
        <transform name="to_world">
            <scale value="1.38"/><translate value="0, 1.3, -2.45"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="4, 0.9, 0.2"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="1.6, 2, 1"/><lookat origin="-5.5, 5, 4" target="0, 0.8, 0" up="0, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="8, 7.4, 6.6"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="3.5, 1.2, 1"/><rotate x="1" angle="90"/><translate value="0, 5, 1.5"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="2.6"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.6, 2, 1"/><lookat origin="6, 3, -0.5" target="0, 0.8, 0" up="0, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="6, 8, 10"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="6, 3, 1"/><lookat origin="2, 4, 12" target="0, 0.8, 0" up="0, 1, 0"/>
        </transform>
        <emitter type="area"><rgb name="radiance" value="0.7"/></emitter>
    </shape>

    <!-- A pool of light on the wall -->
    <emitter type="spot">
        <rgb name="intensity" value="130"/>
        <float name="cutoff_angle" value="33"/>
        <float name="beam_width" value="2"/>
        <transform name="to_world">
            <lookat origin="0, 4.6, 1.2" target="0, 1.3, -2.6" up="0, 1, 0"/>
        </transform>
    </emitter>
</scene>
