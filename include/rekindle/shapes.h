// Making and changing meshes, and aiming a camera.
#pragma once

#include "rekindle/description.h"

namespace rekindle {

/// The square from −1 to 1 in the xy plane. Its front is +z, and its uv run from 0 to 1.
Mesh make_rectangle(const Transform& to_world = {});

/// The cube from −1 to 1, facing out, with uv from 0 to 1 on each face.
Mesh make_cube(const Transform& to_world = {});

/// Moves positions and normals. The order of the corners stays, so a mirroring transform turns a
/// mesh that has no normals inside out, as it does in Mitsuba.
void transform_mesh(Mesh& mesh, const Transform& transform);

/// Swaps front and back.
void flip_mesh(Mesh& mesh);

/// Gives each position the mean of its triangles' normals, weighted by their angles there. Throws
/// `InputError` if a triangle refers to a position that is not there.
void smooth_normals(Mesh& mesh);

/// A pinhole camera at `eye`, which sees `fov_degrees` across the image's width. Throws
/// `InputError` if the eye is at the target, `up` is along the view, or the angle is not between 0
/// and 180.
CameraDescription look_at_camera(Vec3d eye, Vec3d target, Vec3d up = {0, 1, 0},
                                 double fov_degrees = 40);

}  // namespace rekindle
