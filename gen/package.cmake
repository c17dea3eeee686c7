# Installing, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The package holds only a program for the host, so it serves a project for any machine.
set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/Tracesmith")
set(templates "${PROJECT_SOURCE_DIR}/templates/cmake")
write_basic_package_version_file(TracesmithConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)

# The build folder is a package too.
set(program_from_package tracesmith)
configure_file("${templates}/TracesmithConfig.cmake.in" TracesmithConfig.cmake @ONLY)
configure_file("${templates}/TracesmithFunctions.cmake" TracesmithFunctions.cmake COPYONLY)

file(RELATIVE_PATH program_from_package "${CMAKE_INSTALL_FULL_DATADIR}/cmake/Tracesmith"
     "${CMAKE_INSTALL_FULL_BINDIR}/tracesmith")
configure_file("${templates}/TracesmithConfig.cmake.in" install/TracesmithConfig.cmake @ONLY)
configure_file(site/tracesmith.1.in install/tracesmith.1 @ONLY)

install(TARGETS tracesmith)
install(FILES "${PROJECT_BINARY_DIR}/install/TracesmithConfig.cmake"
              "${PROJECT_BINARY_DIR}/TracesmithConfigVersion.cmake"
              "${templates}/TracesmithFunctions.cmake"
        DESTINATION "${package_dir}")
install(DIRECTORY schema/ DESTINATION "${CMAKE_INSTALL_DATADIR}/tracesmith")
install(FILES "${PROJECT_BINARY_DIR}/install/tracesmith.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/tracesmith" RENAME copyright)
install(DIRECTORY site/ DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/tracesmith"
        FILES_MATCHING PATTERN "*.md")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tracesmith)
set(CPACK_PACKAGE_CONTACT "The Tracesmith authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Tracesmith writes the C that speaks a profiling protocol, checks it
with libclang, and publishes reference sites for C and C++ projects.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.21), git")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libclang is loaded at run time, so nothing finds that dependency by itself.
get_directory_property(clang_resources DIRECTORY gen DEFINITION clang_resources)
get_filename_component(clang_version "${clang_resources}" NAME)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang1-${clang_version}, libclang-common-${clang_version}-dev, libc6-dev")
include(CPack)
