<!-- Enough lamps for a light tree, of every common kind, beside a sun and a sky. -->
<scene version="3.0.0">
    <integrator type="path"><integer name="max_depth" value="6"/></integrator>
    <sensor type="perspective">
        <float name="fov" value="50"/>
        <transform name="to_world"><lookat origin="0.5, 4, 7" target="0, 0, 0" up="0, 1, 0"/></transform>
        <film type="hdrfilm"><integer name="width" value="192"/><integer name="height" value="128"/></film>
    </sensor>
    <shape type="rectangle">
        <transform name="to_world"><scale value="4"/><rotate x="1" angle="-90"/></transform>
        <bsdf type="roughplastic"><float name="alpha" value="0.2"/></bsdf>
    </shape>
    <shape type="sphere">
        <point name="center" x="1" y="0.5" z="1"/><float name="radius" value="0.5"/>
        <bsdf type="roughdielectric"><float name="alpha" value="0.3"/></bsdf>
    </shape>
    <shape type="cube">
        <transform name="to_world"><scale x="0.3" y="0.8" z="0.3"/><translate x="-1" y="0.8"/></transform>
    </shape>
    <emitter type="constant"><rgb name="radiance" value="0.01, 0.02, 0.04"/></emitter>
    <emitter type="directional"><vector name="direction" x="1" y="-2" z="-1"/><rgb name="irradiance" value="0.1"/></emitter>

    <shape type="sphere"><point name="center" x="-2.5" y="0.5" z="-2.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="4, 20, 10"/></emitter></shape>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="45"/><translate x="-1.5" y="0.7" z="-2.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="2, 2, 5"/></emitter></shape>
    <emitter type="point"><point name="position" x="-0.5" y="0.7" z="-2.5"/><rgb name="intensity" value="0.15, 0.06, 0.06"/></emitter>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="0.5" y="0.7" z="-2.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="5, 2, 2"/></emitter></shape>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="1.5" y="0.5" z="-2.5"/></transform>
        <rgb name="intensity" value="0.4, 2, 1"/></emitter>
    <shape type="sphere"><point name="center" x="2.5" y="0.9" z="-2.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="4, 4, 10"/></emitter></shape>
    <emitter type="point"><point name="position" x="-2.5" y="0.5" z="-1.5"/><rgb name="intensity" value="0.3, 0.15, 0.06"/></emitter>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="-1.5" y="1.0" z="-1.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 5, 10"/></emitter></shape>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="-0.5" y="0.5" z="-1.5"/></transform>
        <rgb name="intensity" value="0.4, 1, 1"/></emitter>
    <shape type="sphere"><point name="center" x="0.5" y="0.4" z="-1.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="20, 10, 4"/></emitter></shape>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="135"/><translate x="1.5" y="1.0" z="-1.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 5, 10"/></emitter></shape>
    <emitter type="point"><point name="position" x="2.5" y="0.5" z="-1.5"/><rgb name="intensity" value="0.15, 0.3, 0.15"/></emitter>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="-2.5" y="0.6" z="-0.5"/></transform>
        <rgb name="intensity" value="0.4, 0.4, 1"/></emitter>
    <shape type="sphere"><point name="center" x="-1.5" y="0.5" z="-0.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="4, 4, 4"/></emitter></shape>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="-0.5" y="0.7" z="-0.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 10, 10"/></emitter></shape>
    <emitter type="point"><point name="position" x="0.5" y="0.7" z="-0.5"/><rgb name="intensity" value="0.15, 0.06, 0.3"/></emitter>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="1.5" y="0.5" z="-0.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="2, 10, 10"/></emitter></shape>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="2.5" y="0.7" z="-0.5"/></transform>
        <rgb name="intensity" value="0.4, 1, 1"/></emitter>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="-2.5" y="0.9" z="0.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 10, 2"/></emitter></shape>
    <emitter type="point"><point name="position" x="-1.5" y="1.0" z="0.5"/><rgb name="intensity" value="0.06, 0.06, 0.3"/></emitter>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="135"/><translate x="-0.5" y="0.5" z="0.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 2, 2"/></emitter></shape>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="0.5" y="0.6" z="0.5"/></transform>
        <rgb name="intensity" value="0.4, 1, 1"/></emitter>
    <shape type="sphere"><point name="center" x="1.5" y="0.3" z="0.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="10, 20, 4"/></emitter></shape>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="2.5" y="1.0" z="0.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 10, 5"/></emitter></shape>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="-2.5" y="0.3" z="1.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="5, 2, 10"/></emitter></shape>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="-1.5" y="0.6" z="1.5"/></transform>
        <rgb name="intensity" value="2, 2, 0.4"/></emitter>
    <shape type="sphere"><point name="center" x="-0.5" y="0.5" z="1.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="4, 10, 10"/></emitter></shape>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="0.5" y="0.4" z="1.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="10, 2, 5"/></emitter></shape>
    <emitter type="point"><point name="position" x="1.5" y="0.8" z="1.5"/><rgb name="intensity" value="0.15, 0.06, 0.15"/></emitter>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="90"/><translate x="2.5" y="0.4" z="1.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="5, 10, 2"/></emitter></shape>
    <shape type="sphere"><point name="center" x="-2.5" y="0.7" z="2.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="4, 10, 4"/></emitter></shape>
    <shape type="rectangle"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="45"/><translate x="-1.5" y="0.4" z="2.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="2, 10, 2"/></emitter></shape>
    <emitter type="point"><point name="position" x="-0.5" y="0.8" z="2.5"/><rgb name="intensity" value="0.06, 0.3, 0.06"/></emitter>
    <shape type="disk"><transform name="to_world"><scale value="0.12"/><rotate x="1" angle="135"/><translate x="0.5" y="0.7" z="2.5"/></transform>
        <emitter type="area"><rgb name="radiance" value="2, 5, 2"/></emitter></shape>
    <emitter type="spot"><transform name="to_world"><rotate x="1" angle="80"/><translate x="1.5" y="0.4" z="2.5"/></transform>
        <rgb name="intensity" value="2, 1, 1"/></emitter>
    <shape type="sphere"><point name="center" x="2.5" y="0.8" z="2.5"/><float name="radius" value="0.08"/>
        <emitter type="area"><rgb name="radiance" value="4, 10, 4"/></emitter></shape>
</scene>
