<!-- What stands behind each scene's four by two exhibits. -->
<scene version="3.0.0">
    <shape type="rectangle">
        <transform name="to_world">
            <scale value="5, 3, 1"/><translate value="0, 0, -1.2"/>
        </transform>
        <bsdf type="diffuse">
            <texture type="checkerboard" name="reflectance">
                <rgb name="color0" value="0.5"/>
                <rgb name="color1" value="0.15"/>
                <transform name="to_uv"><scale value="3, 2, 1"/></transform>
            </texture>
        </bsdf>
    </shape>
</scene>
