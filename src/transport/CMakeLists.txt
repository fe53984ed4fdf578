rekindle_module(transport FOLDERS material)
