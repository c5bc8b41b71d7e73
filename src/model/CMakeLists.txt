cwo_library(model USES deps::glm deps::fmt)
target_compile_definitions(cwo_model PUBLIC CWO_VERSION="${PROJECT_VERSION}")
