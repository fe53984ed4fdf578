<!--
  A closed, furnished room in which every surface is diffuse, so a path ends only by roulette.

  Each material reflects `albedo` times its colour, which a blend with black expresses. Try 0.3 for
  short paths and 0.9 for long ones.
-->
<scene version="3.0.0">
    <default name="albedo" value="0.6"/>

    <integrator type="path"/>
    <sensor type="perspective">
        <float name="fov" value="72"/>
        <transform name="to_world">
            <lookat origin="2.15, 1.45, 3.75" target="-0.45, 1.15, -1" up="0, 1, 0"/>
        </transform>
    </sensor>

    <bsdf type="diffuse" id="black"><rgb name="reflectance" value="0"/></bsdf>
    <bsdf type="twosided" id="plaster">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="1, 0.97, 0.92"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="white">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="1"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="carpet">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="0.5, 0.5, 0.52"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="oak">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="1, 0.62, 0.32"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="teal">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="0.1, 0.42, 0.48"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="rust">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="1, 0.27, 0.1"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="ochre">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="1, 0.68, 0.15"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="leaf">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="0.22, 0.55, 0.16"/></bsdf>
        </bsdf>
    </bsdf>
    <bsdf type="twosided" id="steel">
        <bsdf type="blendbsdf">
            <float name="weight" value="$albedo"/>
            <ref id="black"/>
            <bsdf type="diffuse"><rgb name="reflectance" value="0.09, 0.09, 0.1"/></bsdf>
        </bsdf>
    </bsdf>

    <!-- The room -->
    <shape type="cube">
        <transform name="to_world">
            <scale value="3, 1.51, 4"/><translate value="0, 1.49, 0"/>
        </transform>
        <ref id="plaster"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world"><scale value="3, 4, 1"/><rotate x="1" angle="-90"/></transform>
        <ref id="carpet"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/window-wall.obj"/>
        <boolean name="face_normals" value="true"/>
        <ref id="plaster"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/window-frames.obj"/>
        <boolean name="face_normals" value="true"/>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/blinds.obj"/>
        <boolean name="face_normals" value="true"/>
        <ref id="white"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/battens.obj"/>
        <boolean name="face_normals" value="true"/>
        <ref id="oak"/>
    </shape>

    <!-- Daylight, as panes that glow -->
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.93, 0.975, 1"/>
            <rotate y="1" angle="90"/>
            <translate value="-2.99, 1.725, -2.467"/>
        </transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="3.3, 3.7, 4.3"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.93, 0.975, 1"/>
            <rotate y="1" angle="90"/>
            <translate value="-2.99, 1.725, 0"/>
        </transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="3.3, 3.7, 4.3"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.93, 0.975, 1"/>
            <rotate y="1" angle="90"/>
            <translate value="-2.99, 1.725, 2.467"/>
        </transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="3.3, 3.7, 4.3"/></emitter>
    </shape>

    <!-- Lamps -->
    <shape type="obj">
        <string name="filename" value="meshes/lampshade.obj"/>
        <transform name="to_world"><translate value="0, 2, -1.5"/></transform>
        <ref id="rust"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/lamp.obj"/>
        <transform name="to_world"><translate value="0, 2, -1.5"/></transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="9, 7, 4.5"/></emitter>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/lampshade.obj"/>
        <transform name="to_world"><translate value="0, 2, -0.3"/></transform>
        <ref id="rust"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/lamp.obj"/>
        <transform name="to_world"><translate value="0, 2, -0.3"/></transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="9, 7, 4.5"/></emitter>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/lampshade.obj"/>
        <transform name="to_world"><translate value="0, 2, 0.9"/></transform>
        <ref id="rust"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/lamp.obj"/>
        <transform name="to_world"><translate value="0, 2, 0.9"/></transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="9, 7, 4.5"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.05, 0.8, 1"/>
            <rotate x="1" angle="90"/>
            <translate value="1.9, 2.99, -2.6"/>
        </transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="34, 30, 24"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.05, 0.8, 1"/><rotate x="1" angle="90"/><translate value="1.9, 2.99, 0"/>
        </transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="34, 30, 24"/></emitter>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.05, 0.8, 1"/>
            <rotate x="1" angle="90"/>
            <translate value="1.9, 2.99, 2.6"/>
        </transform>
        <ref id="black"/>
        <emitter type="area"><rgb name="radiance" value="34, 30, 24"/></emitter>
    </shape>

    <!-- A whiteboard with a bar chart -->
    <shape type="cube">
        <transform name="to_world">
            <scale value="1.02, 0.6, 0.015"/><translate value="-1.15, 1.55, -3.93"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="1, 0.58, 1"/><translate value="-1.15, 1.55, -3.91"/>
        </transform>
        <ref id="white"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.12, 0.1, 1"/><translate value="-1.72, 1.22, -3.905"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.12, 0.16, 1"/><translate value="-1.34, 1.28, -3.905"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.12, 0.23, 1"/><translate value="-0.96, 1.35, -3.905"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.12, 0.42, 1"/><translate value="-0.58, 1.54, -3.905"/>
        </transform>
        <ref id="rust"/>
    </shape>

    <!-- Books and plants -->
    <shape type="obj">
        <string name="filename" value="meshes/bookcase.obj"/>
        <boolean name="face_normals" value="true"/>
        <transform name="to_world"><translate value="1.72, 0, -3.83"/></transform>
        <ref id="white"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/books-1.obj"/>
        <boolean name="face_normals" value="true"/>
        <transform name="to_world"><translate value="1.72, 0, -3.83"/></transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/books-2.obj"/>
        <boolean name="face_normals" value="true"/>
        <transform name="to_world"><translate value="1.72, 0, -3.83"/></transform>
        <ref id="rust"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/books-3.obj"/>
        <boolean name="face_normals" value="true"/>
        <transform name="to_world"><translate value="1.72, 0, -3.83"/></transform>
        <ref id="ochre"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/plant.obj"/>
        <transform name="to_world"><translate value="-2.25, 0, -3.3"/></transform>
        <ref id="leaf"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/pot.obj"/>
        <transform name="to_world"><translate value="-2.25, 0, -3.3"/></transform>
        <ref id="white"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/plant.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="140"/><translate value="-2.3, 0, 0.9"/>
        </transform>
        <ref id="leaf"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/pot.obj"/>
        <transform name="to_world"><translate value="-2.3, 0, 0.9"/></transform>
        <ref id="white"/>
    </shape>

    <!-- The table -->
    <shape type="obj">
        <string name="filename" value="meshes/table.obj"/>
        <boolean name="face_normals" value="true"/>
        <transform name="to_world"><translate value="0, 0, -0.3"/></transform>
        <ref id="oak"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/mug.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="20"/><translate value="0.42, 0.748, 1.2"/>
        </transform>
        <ref id="white"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/mug.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="150"/><translate value="-0.4, 0.748, 0.2"/>
        </transform>
        <ref id="rust"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/mug.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="70"/><translate value="0.35, 0.748, -1.1"/>
        </transform>
        <ref id="ochre"/>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.105, 0.004, 0.148"/>
            <rotate y="1" angle="75"/>
            <translate value="0.33, 0.752, 0.85"/>
        </transform>
        <ref id="white"/>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.105, 0.004, 0.148"/>
            <rotate y="1" angle="100"/>
            <translate value="-0.35, 0.752, 1.05"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.105, 0.004, 0.148"/>
            <rotate y="1" angle="85"/>
            <translate value="-0.36, 0.752, -0.7"/>
        </transform>
        <ref id="white"/>
    </shape>

    <!-- Chairs -->
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="90"/><translate value="-0.85, 0, -1.55"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="90"/><translate value="-0.85, 0, -1.55"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="82"/><translate value="-0.9, 0, -0.75"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="82"/><translate value="-0.9, 0, -0.75"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="97"/><translate value="-0.85, 0, 0.15"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="97"/><translate value="-0.85, 0, 0.15"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="70"/><translate value="-1.0, 0, 1.0"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="70"/><translate value="-1.0, 0, 1.0"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-90"/><translate value="0.85, 0, -1.55"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-90"/><translate value="0.85, 0, -1.55"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-100"/><translate value="0.92, 0, -0.7"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-100"/><translate value="0.92, 0, -0.7"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-86"/><translate value="0.86, 0, 0.15"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-86"/><translate value="0.86, 0, 0.15"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-62"/><translate value="1.12, 0, 1.0"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="-62"/><translate value="1.12, 0, 1.0"/>
        </transform>
        <ref id="steel"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-cushions.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="4"/><translate value="0, 0, -2.5"/>
        </transform>
        <ref id="teal"/>
    </shape>
    <shape type="obj">
        <string name="filename" value="meshes/chair-frame.obj"/>
        <transform name="to_world">
            <rotate y="1" angle="4"/><translate value="0, 0, -2.5"/>
        </transform>
        <ref id="steel"/>
    </shape>
</scene>
