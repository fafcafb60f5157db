# Fails if a header includes a folder of its own or a higher layer, other than its own folder.
# The umbrella header may include all but the top layer.
set(layers "core" "math,signal" "space,encoder,neuron,plasticity,readout,connectivity" "cube"
           "model,baseline" "analysis,study" "io,plot,synthetic" "external,testing")

set(below "")
foreach(layer IN LISTS layers)
    string(REPLACE "," ";" folders ${layer})
    foreach(folder IN LISTS folders)
        set(allowed_in_${folder} ${below} ${folder})
    endforeach()
    list(APPEND below ${folders})
endforeach()

list(POP_BACK layers top)
string(REPLACE "," ";" top ${top})
list(REMOVE_ITEM below ${top})
set(allowed_in_spikecube.hpp ${below})

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/*)
if(NOT headers)
    message(FATAL_ERROR "There are no headers in ${ROOT}")
endif()
foreach(header IN LISTS headers)
    string(REGEX MATCH "^[^/]*" folder ${header})
    if(NOT DEFINED allowed_in_${folder})
        message(SEND_ERROR "${header} is in no layer")
    endif()
    # An include in quotes names no folder, so it is refused too.
    file(STRINGS ${ROOT}/${header} includes REGEX "^ *# *include *(<spikecube/|\")")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE ".*<spikecube/([^/>]*).*" "\\1" used "${line}")
        list(FIND allowed_in_${folder} "${used}" position)
        if(position LESS 0)
            message(SEND_ERROR "${header} may not have ${line}")
        endif()
    endforeach()
endforeach()
