- id: pyxlens
  name: pyxlens check
  description: Find calls that Cython refuses at the boundary, and None that reaches a cdef member.
  entry: pyxlens check --only-cython
  args: [--severity, warning]
  language: golang
  files: \.(pyx|pxd|pxi|pyi?)$
  require_serial: true
