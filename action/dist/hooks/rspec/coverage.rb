# frozen_string_literal: true

module CiPlanner
  # SimpleCov's limits judge a whole run.
  module CoverageLimits
    class << self
      # The first limit that is set, in words that fit "it has ...".
      def setting
        return unless defined?(::SimpleCov) && ::SimpleCov.respond_to?(:pid) && ::SimpleCov.pid

        name = %w[minimum_coverage minimum_coverage_by_file minimum_coverage_by_group].find do |limit|
          numbers(limit).any?(&:positive?)
        end
        name ||= "maximum_coverage_drop" if numbers("maximum_coverage_drop").any? { |drop| drop < 100 }
        "SimpleCov's #{name}" if name
      end

      # SimpleCov reports and judges only in the process that started it.
      def turn_off
        ::SimpleCov.pid = nil
      end

      private

      def numbers(limit)
        ::SimpleCov.respond_to?(limit) ? flat(::SimpleCov.public_send(limit)) : []
      end

      def flat(value)
        value.is_a?(Hash) ? value.values.flat_map { |entry| flat(entry) } : [value].grep(Numeric)
      end
    end
  end
end
