"""`gametree site`: the course as a static JupyterLite site."""
