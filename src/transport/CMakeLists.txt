rekindle_module(transport FOLDERS material material/pbr)
