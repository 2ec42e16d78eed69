package web_test

func init() {
	addRoutes([]routeRow{
		{pattern: "GET /login", running: "200 200 200 200 200"},
		{pattern: "POST /login", running: "401 401 401 401 401"},
		{pattern: "GET /register", running: "403 403 403 403 403"},
		{pattern: "POST /register", running: "403 403 403 403 403"},
		{pattern: "POST /join", running: "out out 403 403 403"},
		{pattern: "GET /account", running: "out out 200 200 200"},
		{pattern: "POST /account/password", running: "out out 400 400 400"},
		{pattern: "POST /account/token", running: "out out 400 400 400"},
		{pattern: "POST /logout", running: "out out out out out"},
	})
}
