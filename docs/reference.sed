# Doxygen would end a brief at the point of an abbreviation.
/\/\/\//s/([ (]eq| al)\. /\1.\\ /g
