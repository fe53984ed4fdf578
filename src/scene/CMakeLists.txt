rekindle_module(scene FOLDERS bvh)
