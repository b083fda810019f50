package envoy

import (
	"cmp"
	"strings"

	luav3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/lua/v3"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/model"
)

// cookieScript is the same for every route: users' text reaches it as data.
// A rule has a name, the attributes to drop in lower case, and the text to append.
var cookieScript = &luav3.LuaPerRoute_SourceCode{SourceCode: inline(`function envoy_on_response(r)
  local rules, headers, cookies = r:filterContext(), r:headers(), {}
  for i = 0, headers:getNumValues("set-cookie") - 1 do
    local cookie = headers:getAtIndex("set-cookie", i)
    local pair, attributes = cookie:match("^([^;]*)(.*)$")
    local rule = rules:get(pair:match("^%s*([^=%s]*)"))
    if rule then
      cookie = pair .. attributes:gsub(";[^;]*", function(attribute)
        if rule.drop[attribute:match("^;%s*([^=%s]*)"):lower()] then return "" end
      end) .. rule.append
    end
    cookies[i + 1] = cookie
  end
  headers:remove("set-cookie")
  for _, cookie in ipairs(cookies) do headers:add("set-cookie", cookie) end
end`)}

func rewriteCookies(rewrites []model.CookieRewrite) *luav3.LuaPerRoute {
	rules := map[string]*structpb.Value{}
	for _, c := range rewrites {
		drop, appended := map[string]*structpb.Value{}, ""
		for _, a := range [][2]string{{"Path", c.Path}, {"Domain", c.Domain}, {"SameSite", c.SameSite}} {
			if name, value := a[0], a[1]; value != "" {
				drop[strings.ToLower(name)], appended = structpb.NewBoolValue(true), appended+"; "+name+"="+value
			}
		}
		if c.Secure != nil {
			if drop["secure"] = structpb.NewBoolValue(true); *c.Secure {
				appended += "; Secure"
			}
		}
		rules[c.Name] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{
			"drop": structpb.NewStructValue(&structpb.Struct{Fields: drop}), "append": structpb.NewStringValue(appended),
		}})
	}
	return &luav3.LuaPerRoute{Override: cookieScript, FilterContext: &structpb.Struct{Fields: rules}}
}

func checkCookies(rewrites []model.CookieRewrite) (err error) {
	for _, c := range rewrites {
		err = cmp.Or(err, checkText("a cookie's name or attribute", c.Name+c.Path+c.Domain+c.SameSite))
	}
	return err
}
