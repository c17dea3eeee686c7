<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<tagfile>
{{compounds}}</tagfile>
{{<compound}}
  <compound kind="{{kind}}">
    <name>{{name}}</name>
    {{?title}}
    <title>{{title}}</title>
    {{/title}}
    {{#has_path}}
    <path>{{?folder}}{{folder}}/{{/folder}}</path>
    {{/has_path}}
    <filename>{{file}}</filename>
    {{#template_parameters}}
    <templarg>{{type}}{{?name}} {{name}}{{/name}}</templarg>
    {{/template_parameters}}
    {{#bases}}
    <base{{>protection}}{{#virtual}} virtualness="virtual"{{/virtual}}>{{name}}</base>
    {{/bases}}
    {{#includes}}
    <includes id="{{id}}" name="{{name}}" local="{{#quoted}}yes{{else}}no{{/quoted}}">{{written}}</includes>
    {{/includes}}
    {{#compounds}}
    <{{element}}{{?kind}} kind="{{kind}}"{{/kind}}>{{name}}</{{element}}>
    {{/compounds}}
    {{#members}}
    <member kind="{{kind}}"{{>protection}}{{?virtualness}} virtualness="{{virtualness}}"{{/virtualness}}{{#static}} static="yes"{{/static}}>
      {{#typed}}
      <type>{{#macro}}#define{{else}}{{type}}{{/macro}}</type>
      {{/typed}}
      <name>{{name}}</name>
      <anchorfile>{{file}}</anchorfile>
      <anchor>{{anchor}}</anchor>
      <arglist>{{arguments}}</arglist>
      {{#values}}
      <enumvalue file="{{file}}" anchor="{{anchor}}">{{name}}</enumvalue>
      {{/values}}
    </member>
    {{/members}}
    {{#sections}}
    <docanchor file="{{file}}"{{?title}} title="{{title}}"{{/title}}>{{id}}</docanchor>
    {{/sections}}
  </compound>
{{/compound}}
{{<protection}}{{?protection}} protection="{{protection}}"{{/protection}}{{/protection}}
