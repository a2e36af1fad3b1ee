# frozen_string_literal: true

# The file that SPEC_OPTS requires. It extends only this run's configuration and world, so a spec that runs RSpec in
# a sandbox is not affected.
require_relative "choice"
require_relative "share"

module CiPlanner
  # Bundler keeps a copy of the environment for `with_original_env` and its kin.
  def self.hide_variables
    copies = defined?(::Bundler::ORIGINAL_ENV) ? [::Bundler::ORIGINAL_ENV] : []
    [ENV, *copies].each do |variables|
      next if variables.frozen?

      variables.delete("CI_PLANNER_SPEC_OPTS")
      theirs = variables["SPEC_OPTS"].to_s.gsub(%r{ ?--require "[^"]*/ci_planner_rspec\.rb"}, "")
      theirs.strip.empty? ? variables.delete("SPEC_OPTS") : variables["SPEC_OPTS"] = theirs
    end
  end

  def self.install(configuration, world)
    choice = Choice.new(Share.new(__dir__), configuration, world)
    loader = Module.new do
      define_method(:load) { |path| choice.read(path) { super(path) } }
      private :load
    end
    configuration.singleton_class.prepend(loader)
    world.singleton_class.prepend(Module.new { define_method(:announce_filters) { super().tap { choice.divide } } })
    RSpec.singleton_class.prepend(Module.new do
      define_method(:configure) { |&block| super(&block).tap { choice.configured(block) } }
    end)
  end

  hide_variables
  # Example ids came with RSpec 3.3.
  if RSpec::Core::Example.method_defined?(:id) && !RSpec.configuration.dry_run?
    install(RSpec.configuration, RSpec.world)
  end
end
