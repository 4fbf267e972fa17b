# For ELF: joins the library's objects into one, where link-time optimisation runs. Each library
# holds a copy of it in which only the public names are global, so that an internal name cannot
# clash with one of the host's.
set(joined ${PROJECT_BINARY_DIR}/spry-internal.o)
set(objects ${PROJECT_BINARY_DIR}/spry.o)
set(objects22 ${PROJECT_BINARY_DIR}/spry-mlir22.o)
set(maker spry_join)

separate_arguments(join_options UNIX_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER join_options EXCLUDE REGEX "sanitize|coverage") # they would link a runtime in
if(CMAKE_C_COMPILER_TARGET)
  list(APPEND join_options --target=${CMAKE_C_COMPILER_TARGET})
endif()
# 32-bit x86 has thunks in groups, which a later link must not discard once their names are local.
if(SPRY_HAVE_X87)
  list(APPEND join_options -Wl,--force-group-allocation)
endif()
if(use_lto)
  target_compile_options(spry_objects PRIVATE -flto)
  list(APPEND join_options -flto=auto -flinker-output=nolto-rel -ffunction-sections -fdata-sections)
  set(internal_objects ${joined})
else()
  target_compile_options(spry_objects PRIVATE -fno-lto)
endif()

# Otherwise clang's ASan registers the joined object's globals twice, and reports that.
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND "${SPRY_SANITIZE} ${CMAKE_C_FLAGS}" MATCHES "address")
  target_compile_options(spry_objects PRIVATE -fno-sanitize-address-globals-dead-stripping)
endif()

list(TRANSFORM versioned PREPEND --localize-symbol= OUTPUT_VARIABLE hide_versioned)
add_custom_command(
  OUTPUT ${joined} ${objects} ${objects22}
  COMMAND ${CMAKE_C_COMPILER} ${join_options} -r -nostdlib -o ${joined}
          $<TARGET_OBJECTS:spry_objects>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=spry_* --keep-global-symbol=mlir*
          --localize-hidden ${joined} ${objects}
  COMMAND ${CMAKE_OBJCOPY} ${hide_versioned} ${objects} ${objects22}
  DEPENDS spry_objects $<TARGET_OBJECTS:spry_objects>
  COMMENT "Joining the library's objects"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(spry_join DEPENDS ${joined} ${objects} ${objects22})
