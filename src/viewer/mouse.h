#pragma once

#include "plot/drawing.h"
#include "viewer/camera_controller.h"

namespace rekindle::viewer {

/// In pixels of the window.
struct MouseEvent {
    enum class Kind : uint8_t { Press, Release, Move, Scroll };
    enum class Button : uint8_t { Left, Right, Middle };

    Kind kind = Kind::Move;
    plot::Position at{};
    Button button = Button::Left;
    double notches = 0;
    bool shift = false;
    bool control = false;
};

/// Where the picture is on the screen.
struct Viewport {
    plot::Rectangle view;  ///< all the room between the panels
    plot::Rectangle image;
    double scale = 1;  ///< of the interface

    /// As shares of the image's width and height, if the position is within it.
    std::optional<Vec2> place_of(plot::Position at) const;
    bool on_divider(plot::Position at, float divider) const;
};

/// The largest rectangle of the image's shape in the middle of the view, on whole pixels.
plot::Rectangle fit_image(plot::Rectangle view, ImageSize size);
bool contains(const plot::Rectangle& area, plot::Position at);

/// Moves the camera and the race's divider. It takes events one by one, so a slow frame loses none.
class Mouse {
public:
    /// Returns the place in the image of a click.
    std::optional<Vec2> handle(const MouseEvent& event, const Viewport& viewport,
                               CameraController& controller, float& divider);
    bool dragging() const { return drag_ != Drag::None; }

private:
    enum class Drag : uint8_t { None, Click, Orbit, Pan, Turn, Divider };

    void press(const MouseEvent& event, bool on_divider);
    void move(plot::Position to, const Viewport& viewport, CameraController& controller,
              float& divider);

    Drag drag_ = Drag::None;
    plot::Position last_;
};

}  // namespace rekindle::viewer
