<!-- Bitmaps, checkerboards and each shape's coordinates, through an orthographic camera. -->
<scene version="3.0.0">
    <integrator type="path"/>
    <sensor type="orthographic">
        <transform name="to_world">
            <scale value="4, 4, 1"/><lookat origin="0, 0, 10" target="0, 0, 0" up="0, 1, 0"/>
        </transform>
        <film type="hdrfilm">
            <integer name="width" value="128"/>
            <integer name="height" value="64"/>
            <rfilter type="gaussian"><float name="stddev" value="0.7"/></rfilter>
        </film>
    </sensor>

    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="-3, 1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
                <string name="filter_type" value="nearest"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="-1, 1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
                <boolean name="raw" value="true"/>
                <transform name="to_uv">
                    <scale value="2.5, 1.7, 1"/>
                    <rotate z="1" angle="20"/>
                    <translate value="-0.6, -0.4, 0"/>
                </transform>
            </texture>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="1, 1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
                <string name="wrap_mode" value="mirror"/>
                <transform name="to_uv">
                    <scale value="2.5, 1.7, 1"/>
                    <rotate z="1" angle="20"/>
                    <translate value="-0.6, -0.4, 0"/>
                </transform>
            </texture>
        </bsdf>
    </shape>
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="0.9"/><translate value="3, 1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
                <string name="wrap_mode" value="clamp"/>
                <transform name="to_uv">
                    <scale value="2.5, 1.7, 1"/>
                    <rotate z="1" angle="20"/>
                    <translate value="-0.6, -0.4, 0"/>
                </transform>
            </texture>
        </bsdf>
    </shape>
    <shape type="sphere">
        <transform name="to_world">
            <scale value="0.9"/><rotate x="1" angle="-60"/><translate value="-3, -1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="disk">
        <transform name="to_world">
            <scale value="0.9"/><translate value="-1, -1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="cube">
        <transform name="to_world">
            <scale value="0.6"/>
            <rotate x="1" angle="30"/>
            <rotate y="1" angle="35"/>
            <translate value="1, -1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </bsdf>
    </shape>
    <shape type="obj">
        <string name="filename" value="parts/gem.obj"/>
        <transform name="to_world">
            <scale value="0.9"/><translate value="3, -1, 0"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="bitmap" name="reflectance">
                <string name="filename" value="parts/colours.png"/>
            </texture>
        </bsdf>
    </shape>

    <include filename="parts/wall.xml"/>
    <emitter type="constant"><rgb name="radiance" value="1"/></emitter>
</scene>
