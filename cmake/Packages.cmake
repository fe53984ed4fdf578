# What is done with the list in packages.txt.

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/packages.txt" rekindle_package_rows REGEX "^[^#]")
list(TRANSFORM rekindle_package_rows REPLACE " .*" "" OUTPUT_VARIABLE rekindle_packages)
# What libtiff brings along. These too are copied into archives and wheels, with their notices.
list(APPEND rekindle_packages libdeflate0 libjbig0 libjpeg62-turbo liblerc4 liblzma5 libzstd1)

# Stops with one message that names every missing package, where `find_package` would stop at the
# first and name a CMake file.
function(rekindle_require_packages)
    set(missing "")
    foreach(row ${rekindle_package_rows})
        separate_arguments(row)
        list(POP_FRONT row package header)
        unset(folder)
        find_path(folder ${header} NO_CACHE)
        if(NOT folder)
            string(APPEND missing " ${package}")
        endif()
    endforeach()
    find_package(PkgConfig QUIET)
    if(NOT PkgConfig_FOUND)
        string(APPEND missing " pkgconf")
    endif()
    find_package(Python QUIET COMPONENTS Interpreter Development.Module)
    if(NOT Python_FOUND)
        string(APPEND missing " python3-dev")
    endif()
    if(missing)
        message(FATAL_ERROR "Rekindle needs these Debian 12 packages, or your system's "
                            "equivalents:\n  apt-get install${missing}\n")
    endif()
endfunction()

# rekindle_install_notices(PACKAGES package... OPTIONS DESTINATION folder [more of install's])
function(rekindle_install_notices)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "PACKAGES;OPTIONS")
    foreach(package ${arg_PACKAGES})
        if(EXISTS /usr/share/doc/${package}/copyright)
            file(REAL_PATH /usr/share/doc/${package}/copyright notice)
            install(FILES "${notice}" RENAME ${package}.txt ${arg_OPTIONS})
        endif()
    endforeach()
endfunction()
