#include "import/mitsuba/sunsky.h"

#include "import/daylight.h"

namespace rekindle::mitsuba {
namespace {

// Mitsuba's defaults: Tokyo, on a summer afternoon.
constexpr double default_latitude = 35.6894;
constexpr double default_longitude = 139.6917;
constexpr double default_zone = 9;
constexpr double default_hour = 15;
constexpr std::chrono::year_month_day default_date{std::chrono::year(2010), std::chrono::July,
                                                   std::chrono::day(10)};

double within(const Plugin& plugin, std::string_view name, int least, int most, double fallback) {
    const double value = plugin.number(name).value_or(fallback);
    if (value < least || value > most) {
        plugin.fail(name, "must be from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value;
}

Vec3d read_sun(const Plugin& plugin, const Transform& to_world) {
    if (const auto given = plugin.vector("sun_direction")) {
        const Vec3d sun = normalize(
            Vec3d{dot(*given, to_world.x), dot(*given, to_world.y), dot(*given, to_world.z)});
        if (!is_finite(sun)) plugin.fail("sun_direction", "must not be zero");
        return sun;
    }
    using namespace std::chrono;
    const year_month_day date{
        year(int(within(plugin, "year", 0, 9999, int(default_date.year())))),
        month(unsigned(within(plugin, "month", 1, 12, unsigned(default_date.month())))),
        day(unsigned(within(plugin, "day", 1, 31, unsigned(default_date.day()))))};
    const double time = plugin.number("hour").value_or(default_hour) +
                        plugin.number("minute").value_or(0) / 60 +
                        plugin.number("second").value_or(0) / 3600;
    return sun_direction(date, time - plugin.number("timezone").value_or(default_zone),
                         within(plugin, "latitude", -90, 90, default_latitude),
                         plugin.number("longitude").value_or(default_longitude));
}

void add_sky(SceneDescription& scene, const Daylight& daylight, const Transform& to_world) {
    scene.sky = Sky{.map = BitmapId(scene.bitmaps.size()), .to_world = to_world};
    scene.bitmaps.push_back(daylight.map());
}

}  // namespace

void read_sunsky(const Plugin& plugin, const Transform& to_world, SceneBuilder& builder) {
    // Mitsuba 3 has z up, x to the south and y to the west.
    const Transform axes = plugin.element().legacy
                               ? to_world
                               : to_world * Transform{{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, {}};
    constexpr int brightest = 1'000'000'000;
    const double scale = within(plugin, "scale", 0, brightest, 1);
    Daylight daylight{
        .sun = read_sun(plugin, axes),
        .turbidity = within(plugin, "turbidity", 1, 10, 3),
        .sky_scale = plugin.type() == "sun" ? 0 : within(plugin, "sky_scale", 0, brightest, scale),
        .sun_scale = plugin.type() == "sky" ? 0 : within(plugin, "sun_scale", 0, brightest, scale),
        .stretch = within(plugin, "stretch", 1, 2, 1),
        .extend = plugin.flag("extend").value_or(false)};
    daylight.sun_radius_degrees =
        plugin.non_negative("sun_aperture").value_or(2 * daylight.sun_radius_degrees) / 2 *
        plugin.non_negative("sun_radius_scale").value_or(1);
    if (daylight.sun.y < 0) plugin.element().fail("the sun is below the horizon");
    plugin.ignore({"albedo", "resolution"});
    builder.warn(plugin.element().place(),
                 plugin.description() + " is approximated by Preetham's daylight model");

    if (daylight.sun_radius_degrees == 0) {
        builder.scene.lights.emplace_back(DirectionalLight{
            -normalize(axes.vector(daylight.seen_sun())), daylight.sun_irradiance()});
        daylight.sun_scale = 0;
        if (plugin.type() == "sun") return;
    }
    require_no_sky(plugin, builder.scene);
    add_sky(builder.scene, daylight, axes);
}

void add_default_daylight(SceneBuilder& builder) {
    builder.warn({builder.scene.file}, "nothing emits light, so a sun and a sky were added");
    const Daylight daylight{.sun = sun_direction(default_date, default_hour - default_zone,
                                                 default_latitude, default_longitude),
                            .sky_scale = 2,
                            .sun_scale = 2,
                            .sun_radius_degrees = 4,
                            .extend = true};
    add_sky(builder.scene, daylight, Transform::rotate({0, 1, 0}, -120));
}

void require_no_sky(const Plugin& plugin, const SceneDescription& scene) {
    if (scene.sky) {
        plugin.element().fail("a scene can have only one constant, envmap, sun or sky emitter");
    }
}

}  // namespace rekindle::mitsuba
