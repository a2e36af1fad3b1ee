# frozen_string_literal: true

module CiPlanner
  # The JSON that the protocol needs. Ruby's own library would add `to_json` to every object, and could load another
  # version than the one in the team's Gemfile.
  module Json
    TOKEN = /"(?:[^"\\]|\\.)*"|[{}\[\]]|[^\s"{}\[\],:]+/.freeze
    WORDS = { "true" => true, "false" => false, "null" => nil }.freeze
    ESCAPES = { "b" => "\b", "f" => "\f", "n" => "\n", "r" => "\r", "t" => "\t" }.freeze

    class << self
      def parse(text)
        value(text.scan(TOKEN))
      end

      def generate(value)
        case value
        when Hash then "{#{value.map { |key, entry| "#{generate(key.to_s)}:#{generate(entry)}" }.join(",")}}"
        when Array then "[#{value.map { |entry| generate(entry) }.join(",")}]"
        when String then "\"#{value.gsub(/["\\\x00-\x1f]/) { |sign| format("\\u%04x", sign.ord) }}\""
        when nil then "null"
        else value.to_s
        end
      end

      private

      def value(tokens)
        token = tokens.shift
        case token[0]
        when "{" then values_until("}", tokens).each_slice(2).to_h
        when "[" then values_until("]", tokens)
        when '"' then token[1..-2].gsub(/\\(?:u(\h{4})|(.))/) { $1 ? [$1.hex].pack("U") : ESCAPES.fetch($2, $2) }
        else WORDS.fetch(token) { Float(token) }
        end
      end

      def values_until(closing, tokens)
        values = []
        values << value(tokens) until tokens.first == closing
        tokens.shift
        values
      end
    end
  end
end
