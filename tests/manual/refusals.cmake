# Checks that extract.cmake refuses code that it would not compile. It works in the current folder.
function(check_refused page expected)
    file(WRITE refused.md "${page}")
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=. -DPAGES=refused.md -DOUTPUT=refused.cpp
                            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/extract.cmake
                    RESULT_VARIABLE failed ERROR_VARIABLE said)
    if(NOT failed OR NOT said MATCHES "refused.md:${expected}")
        message(SEND_ERROR "Expected '${expected}' for\n${page}\nbut got: ${said}")
    endif()
endfunction()

check_refused("Text\n```\nint x;\n```\n" "2: code needs")
check_refused("```c++\nint x;\n```\n" "1: code needs")
check_refused("~~~cpp\nint x;\n~~~\n" "1: code needs")
check_refused("- Item\n  ```cpp\n  int x;\n  ```\n" "2: code needs")
check_refused("Text\n\n    int x;\n" "3: code needs")
check_refused("```text\nsc::fit(model, eeg);\n```\n" "2: this is C")
check_refused("```cpp\nint x;" "2: the last block")
