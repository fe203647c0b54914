# The example and the tests of visc.hpp.

add_executable(visc_cpp_example wall.cpp)
visc_warnings(visc_cpp_example)
target_link_libraries(visc_cpp_example PRIVATE visc::visc)
file(READ ../example-output.txt expected)
string(REPLACE "\n" "[\r\n]+" expected "${expected}")
add_test(NAME cpp_example COMMAND visc_cpp_example)
set_tests_properties(cpp_example PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}$")

visc_add_tests(cpp tests.cpp)
