# Prints the errors that Ruby's parser finds in each file.

require "prism"

ARGV.each do |file|
  Prism.parse_file(file).errors.each do |error|
    puts "#{file}\t#{error.message}"
  end
end
