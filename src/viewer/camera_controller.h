#pragma once

#include "viewer/orbit_camera.h"
#include "viewer/request.h"
#include "viewer/status.h"

namespace rekindle::viewer {

/// Turns what the user does into a request. The controls edit `request` directly; the camera, the
/// image's size and a change of scene go through here.
class CameraController {
public:
    explicit CameraController(Request first);

    Request request;
    /// Without it, the image is as large as the view allows.
    std::optional<ImageSize> fixed_size;

    /// Null until the first has loaded, and until then only `request` may be used.
    const SceneInfo* scene() const { return scene_.get(); }
    /// A scene that was reloaded keeps the camera, if the user has moved it, but loses its edits.
    void adopt(std::shared_ptr<const SceneInfo> scene);
    /// The arguments that open another scene, or give this one a sky if `file` is an .exr or .hdr.
    RenderRequest arguments_to_open(const std::filesystem::path& file) const;

    /// Sizes the image for a view of this many pixels. A scene with a film keeps its shape.
    void fit(ImageSize view);
    ImageSize size() const { return *request.render.options.size; }

    CameraDescription camera() const;
    bool orthographic() const { return camera().projection == Projection::Orthographic; }
    /// Across the image's width.
    double fov_degrees() const;
    const OrbitCamera& orbit_camera() const { return orbit_camera_; }

    /// In radians.
    void orbit(double right, double down);
    void turn(double right, double down);
    /// Drags the plane of the pivot by these shares of the image's width.
    void pan(double right, double down);
    /// Goes towards the pivot if `factor` is below 1.
    void zoom(double factor);
    /// To the right, upwards and ahead, in distances to the pivot.
    void fly(Vec3d offset);
    void set_fov(double degrees);
    /// The lens's radius, as a share of the focus distance.
    void set_aperture(double share);
    /// Moves the pivot and the lens's focus to this depth.
    void focus(double depth);
    void frame_all();
    /// Goes back to one of the scene's cameras, or to the view that the scene was opened with.
    void use_camera(size_t index);
    void reset_view();

private:
    /// The tangent of half the field of view, or half the width of a parallel one.
    double half_width() const;
    void take_camera(const RenderRequest& from, double pivot);
    void moved() { request.render.options.look_at = orbit_camera_.look_at(); }

    std::shared_ptr<const SceneInfo> scene_;
    OrbitCamera orbit_camera_;
    std::optional<double> focus_;  ///< from a click, for when the aperture opens
};

}  // namespace rekindle::viewer
