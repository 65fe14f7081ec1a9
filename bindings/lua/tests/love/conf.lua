-- The first argument is this folder, and the second is a copy of the game.
package.path = arg[2] .. "/?.lua;" .. package.path
dofile(arg[2] .. "/conf.lua")
