function love.conf(settings)
  settings.window.title = "Sheepdog"
  settings.window.width = 1280
  settings.window.height = 600
  settings.window.msaa = 4
  settings.modules.audio = false
  settings.modules.joystick = false
end
