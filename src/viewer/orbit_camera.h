// The camera as a hand moves it.
#pragma once

#include "rekindle/options.h"
#include "rekindle/scene.h"

namespace rekindle::viewer {

/// An eye that looks at a pivot. It never rolls, and stops just short of looking along `up`.
/// Angles are in radians, and positive ones turn the view to the right and downwards.
class OrbitCamera {
public:
    OrbitCamera() = default;
    /// Takes the world's axis that points up in the picture, if the camera is level with one.
    OrbitCamera(const Transform& to_world, double pivot_distance);

    Vec3d eye() const { return eye_; }
    Vec3d forward() const { return forward_; }
    Vec3d pivot() const { return eye_ + forward_ * distance_; }
    double distance() const { return distance_; }

    /// Moves the eye around the pivot.
    void orbit(double right, double down);
    /// Moves the pivot around the eye.
    void turn(double right, double down);
    /// Moves both, along the picture's right, its up and the line of sight.
    void slide(Vec3d offset);
    /// Multiplies the eye's distance from the pivot.
    void dolly(double factor);
    /// Puts the pivot this far ahead, which leaves the picture as it is.
    void set_distance(double distance);
    /// Backs away from the box's centre until all of it is within these tangents of half the view.
    /// Returns half the width of the narrowest parallel view of that shape that holds the box.
    double frame(const BoundingBox& box, double across, double upwards);

    /// Rounded to far less than a pixel, so that a command which gives it stays short.
    LookAt look_at() const;

private:
    Vec3d right() const { return normalize(cross(forward_, up_)); }

    Vec3d eye_;
    Vec3d forward_{0, 0, 1};
    Vec3d up_{0, 1, 0};
    double distance_ = 1;
    double first_distance_ = 1;
};

}  // namespace rekindle::viewer
