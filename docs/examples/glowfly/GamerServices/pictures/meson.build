foreach key : ['chain', 'constellation', 'daredevil', 'dawn', 'first-spark', 'jar', 'lantern',
               'moonstruck', 'named', 'owl', 'untouched', 'wildfire']
  configure_file(input: key + '.png', output: key + '.png', copy: true)
endforeach
