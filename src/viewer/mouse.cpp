#include "viewer/mouse.h"

#include <algorithm>
#include <utility>

namespace rekindle::viewer {

bool contains(const plot::Rectangle& area, plot::Position at) {
    return at.x >= area.left && at.x < area.right && at.y >= area.top && at.y < area.bottom;
}

plot::Rectangle fit_image(plot::Rectangle view, ImageSize size) {
    const double scale = std::min(view.width() / size.width, view.height() / size.height);
    // An image that was sized for the view is off by rounding at most, and keeps its pixels.
    const double exact = std::abs(scale - 1) < 0.005 ? 1 : scale;
    const double width = std::max(std::round(size.width * exact), 1.0);
    const double height = std::max(std::round(size.height * exact), 1.0);
    const double left = view.left + std::floor((view.width() - width) / 2);
    const double top = view.top + std::floor((view.height() - height) / 2);
    return {left, top, left + width, top + height};
}

std::optional<Vec2> Viewport::place_of(plot::Position at) const {
    if (!contains(image, at)) return {};
    return Vec2{float((std::floor(at.x) + 0.5 - image.left) / image.width()),
                float((std::floor(at.y) + 0.5 - image.top) / image.height())};
}

bool Viewport::on_divider(plot::Position at, float divider) const {
    return contains(view, at) && std::abs(image.left + divider * image.width() - at.x) < 12 * scale;
}

std::optional<Vec2> Mouse::handle(const MouseEvent& event, const Viewport& viewport,
                                  CameraController& controller, float& divider) {
    using enum MouseEvent::Kind;
    if (event.kind == Move) move(event.at, viewport, controller, divider);
    if (event.kind == Release && std::exchange(drag_, Drag::None) == Drag::Click) {
        return viewport.place_of(last_);
    }
    if (!contains(viewport.view, event.at)) return {};
    if (event.kind == Press) {
        press(event, controller.request.race && viewport.on_divider(event.at, divider));
    } else if (event.kind == Scroll && event.control && !controller.orthographic()) {
        controller.set_fov(controller.fov_degrees() * std::pow(0.95, event.notches));
    } else if (event.kind == Scroll) {
        controller.zoom(std::pow(0.88, event.notches));
    }
    return {};
}

void Mouse::press(const MouseEvent& event, bool on_divider) {
    last_ = event.at;
    if (event.button == MouseEvent::Button::Right) {
        drag_ = Drag::Turn;
    } else if (event.button == MouseEvent::Button::Middle || event.shift) {
        drag_ = Drag::Pan;
    } else {
        drag_ = on_divider ? Drag::Divider : Drag::Click;
    }
}

void Mouse::move(plot::Position to, const Viewport& viewport, CameraController& controller,
                 float& divider) {
    const double right = to.x - last_.x;
    const double down = to.y - last_.y;
    if (drag_ == Drag::Click && std::hypot(right, down) < 4 * viewport.scale) return;
    if (drag_ == Drag::Click) drag_ = Drag::Orbit;
    last_ = to;
    if (right == 0 && down == 0) return;

    const double radians_a_pixel = 0.005 / viewport.scale;
    const double width = viewport.image.width();
    if (drag_ == Drag::Orbit) controller.orbit(right * radians_a_pixel, down * radians_a_pixel);
    if (drag_ == Drag::Turn)
        controller.turn(right * radians_a_pixel / 2, down * radians_a_pixel / 2);
    if (drag_ == Drag::Pan) controller.pan(right / width, down / width);
    if (drag_ == Drag::Divider)
        divider = float(std::clamp((to.x - viewport.image.left) / width, 0.0, 1.0));
}

}  // namespace rekindle::viewer
