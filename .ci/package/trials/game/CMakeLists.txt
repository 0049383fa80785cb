cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(playlog 0.1 REQUIRED COMPONENTS sdl2 OPTIONAL_COMPONENTS static sdl2_static)

add_executable(shared first_achievement.c)
target_link_libraries(shared playlog::playlog)
add_executable(overlay overlay.c)
target_link_libraries(overlay playlog::sdl2)

if(playlog_static_FOUND)
  add_executable(static first_achievement.c)
  target_link_libraries(static playlog::static)
  add_executable(static-overlay overlay.c)
  target_link_libraries(static-overlay playlog::sdl2_static)
endif()
