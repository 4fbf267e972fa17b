# The Python package. pyproject.toml makes a wheel of it, and without pip,
# `cmake --install BUILD --component python --prefix FOLDER` puts it in a folder for PYTHONPATH.
add_custom_target(python_parts DEPENDS spry_shared ${commands})
set(in_python COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY python/spry DESTINATION . ${in_python} PATTERN __pycache__ EXCLUDE)
# A wheel can hold no links, so the library has its plain name.
install(PROGRAMS $<TARGET_FILE:spry_shared> DESTINATION spry
        RENAME libspry${CMAKE_SHARED_LIBRARY_SUFFIX} ${in_python})
if(SKBUILD)
  install(TARGETS ${commands} DESTINATION ${SKBUILD_SCRIPTS_DIR} ${in_python})
  install(PROGRAMS tools/spry-clspv DESTINATION ${SKBUILD_SCRIPTS_DIR} ${in_python})
endif()
