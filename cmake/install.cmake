# Installs the headers and a CMake package that can be moved anywhere, and has CPack archive them.
set(version 0.1.0)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/spikecube)

install(DIRECTORY include/spikecube TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spikecube)
install(TARGETS spikecube EXPORT spikecube-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT spikecube-targets NAMESPACE spikecube:: DESTINATION ${package_dir})
# Before 1.0, a new minor version may break the interface.
write_basic_package_version_file(spikecube-config-version.cmake VERSION ${version}
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/spikecube-config.cmake cmake/dependencies.cmake cmake/components.cmake
              ${PROJECT_BINARY_DIR}/spikecube-config-version.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_VERSION ${version})
    set(CPACK_PACKAGE_FILE_NAME spikecube-${version})
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/build/" "/[.]git(/|$)" "_cache/")
    include(CPack)
endif()
