name: gametree
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11  # Binder reads no other form
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - filelock>=3.15
  - graphviz
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - networkx>=3.4
  - openpyxl>=3.1
  - pillow>=10.1
  - python-graphviz>=0.20
  - typst-py>=0.14
  - numba>=0.61
  - nbclient>=0.10
  - nodejs>=20
  - pypdf>=5
  - pytest>=8
  - pytest-xdist>=3.6
  - pip
  - pip:
      - playwright>=1.50
      - --editable .[canvas,chess,fast,site]
