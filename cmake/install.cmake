# What `make install` and `make package` deliver.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/spry)
install(TARGETS ${commands} ${libraries} EXPORT spry)
install(PROGRAMS tools/spry-clspv TYPE BIN)
install(EXPORT spry NAMESPACE spry:: FILE spry-config.cmake DESTINATION ${package_dir})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(spry-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/spry-config-version.cmake DESTINATION ${package_dir})

# mlir-c goes under Spry's own folder, where it cannot shadow a real MLIR's.
install(DIRECTORY include/spry TYPE INCLUDE OPTIONAL)
install(DIRECTORY include/mlir-c DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/spry OPTIONAL)
install(DIRECTORY src/intrinsics/td/ DESTINATION ${CMAKE_INSTALL_DATADIR}/spry/td OPTIONAL)
install(FILES LICENSE TYPE DOC)

install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
# Bash looks for a completion under its command's name.
foreach(command spry spry-clspv spry-tblgen)
  install(FILES completion/spry.bash RENAME ${command}.bash
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

# The paths in spry.pc are relative to it, so that a prefix can be chosen late, or moved.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_datadir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_DATADIR})
configure_file(cmake/spry.pc.in spry.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/spry.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Spry project")
  set(CPACK_PACKAGE_FILE_NAME spry-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # also runs ldconfig on installing
  include(CPack)
endif()
