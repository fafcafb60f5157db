# Makes spikecube::dependencies, which holds what the headers need, or else sets <problem>. The
# build and the installed package both call this, so the package holds no paths.
function(spikecube_find_dependencies problem)
    set(${problem} "" PARENT_SCOPE)
    if(TARGET spikecube::dependencies)
        return()
    endif()

    # Eigen's and xsimd's packages reject a newer major version than the one asked for, so each is
    # found without a version and then compared. A parent project's own copy comes first.
    set(lacking "")
    set(packages Eigen3 xsimd)
    set(targets Eigen3::Eigen xsimd)
    set(versions 3.4 8.1)
    foreach(package target oldest IN ZIP_LISTS packages targets versions)
        if(NOT TARGET ${target})
            find_package(${package} QUIET CONFIG)
        endif()
        if(NOT TARGET ${target})
            list(APPEND lacking "${package} ${oldest} or newer")
        elseif(${package}_VERSION AND ${package}_VERSION VERSION_LESS oldest)
            list(APPEND lacking "${package} ${oldest} or newer (found ${${package}_VERSION})")
        endif()
    endforeach()

    # conda-forge ships Boost's headers without a CMake package.
    if(NOT TARGET Boost::headers)
        find_path(SPIKECUBE_BOOST_INCLUDE_DIR boost/hana.hpp)
        if(NOT SPIKECUBE_BOOST_INCLUDE_DIR)
            list(APPEND lacking "Boost's headers")
        endif()
    endif()

    find_package(Threads QUIET)
    if(NOT Threads_FOUND)
        list(APPEND lacking "threads")
    endif()

    if(lacking)
        list(JOIN lacking ", " lacking)
        set(${problem} "spikecube needs ${lacking}. Install what is missing, or add its folder to \
CMAKE_PREFIX_PATH." PARENT_SCOPE)
        return()
    endif()

    add_library(spikecube::dependencies INTERFACE IMPORTED GLOBAL)
    target_link_libraries(spikecube::dependencies INTERFACE Eigen3::Eigen Threads::Threads)
    # Debian's xsimd target links xtl, which it neither finds nor needs, so only its headers are taken.
    get_target_property(xsimd_headers xsimd INTERFACE_INCLUDE_DIRECTORIES)
    target_include_directories(spikecube::dependencies INTERFACE ${xsimd_headers})
    if(TARGET Boost::headers)
        target_link_libraries(spikecube::dependencies INTERFACE Boost::headers)
    else()
        target_include_directories(spikecube::dependencies INTERFACE ${SPIKECUBE_BOOST_INCLUDE_DIR})
    endif()
endfunction()
