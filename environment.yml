name: regression-companion
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - hypothesis
  - ipywidgets
  - jupyterlab
  - lazy-loader
  - matplotlib-base
  - nbval
  - numpy
  - pillow
  - platformdirs
  - pooch
  - pytest
  - scikit-image
  - scikit-learn
  - scipy
  - sympy
  - tqdm
  - pip
  - pip:
      - -e .
