# Installs everything but the executable. This is a script, so that `cmake --install` and scripts/package share it:
#   cmake -DCMAKE_INSTALL_PREFIX=FOLDER -P cmake/Install.cmake

get_filename_component(source "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(share "${CMAKE_INSTALL_PREFIX}/share/dialogue-lsp")

# The folders keep their names, so that the manual's links still work.
file(INSTALL "${source}/README.md" "${source}/LICENSE" "${source}/docs" "${source}/schemas" DESTINATION "${share}")
file(INSTALL "${source}/editors/emacs" "${source}/editors/helix" "${source}/editors/neovim" DESTINATION "${share}/editors")
file(INSTALL "${source}/editors/vscode/README.md" DESTINATION "${share}/editors/vscode")

# Only a checkout that has built the WebAssembly has it.
file(INSTALL "${source}/build/wasm/player.html" DESTINATION "${share}" OPTIONAL)

set(notices "${share}/THIRD-PARTY-NOTICES.txt")
execute_process(COMMAND "${source}/scripts/notices" OUTPUT_FILE "$ENV{DESTDIR}${notices}" COMMAND_ERROR_IS_FATAL ANY)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${notices}")
