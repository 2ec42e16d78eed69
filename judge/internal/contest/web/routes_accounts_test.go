package web_test

func init() {
	addRoutes([]routeRow{
		{pattern: "GET /jury/accounts", running: "out out 403 403 200"},
		{pattern: "GET /jury/accounts/add", running: "out out 403 403 200"},
		{pattern: "GET /jury/accounts/rename", running: "out out 403 403 400"},
		{pattern: "GET /jury/accounts/change", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/change", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/affiliate", running: "out out 403 403 400"},
		{pattern: "GET /jury/accounts/reset", running: "out out 403 403 400"},
		{pattern: "GET /jury/accounts/disable", running: "out out 403 403 400"},
		{pattern: "GET /jury/accounts/enable", running: "out out 403 403 400"},
		{pattern: "GET /jury/slips/{id}", running: "out out 403 403 404"},
		{pattern: "GET /jury/slips/{id}/csv", running: "out out 403 403 404"},
		{pattern: "POST /jury/accounts/add", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/list", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/import", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/rename", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/reset", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/disable", running: "out out 403 403 400"},
		{pattern: "POST /jury/accounts/enable", running: "out out 403 403 400"},
		{pattern: "POST /jury/slips/{id}/forget", running: "out out 403 403 303"},
	})
}
